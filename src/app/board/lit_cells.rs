//! Hands the stamps and the light of a lit theme to the graphics card, which makes the pixels.

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::render_resource::{AsBindGroup, TextureFormat},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};
use bytemuck::{Pod, cast_slice};

use super::sprites::{BoardRoot, size_of_area, texture};
use crate::{
    app::frame::{Frame, Stage},
    paint::{LitCells, Underlay, Viewport},
    sim,
};

/// The sheet is one long line of pixels, folded to this width.
const SHEET_WIDTH: usize = 2048;

#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
struct Material {
    #[texture(0, sample_type = "u_int")]
    sheet: Handle<Image>,
    #[texture(1, sample_type = "u_int")]
    stamps: Handle<Image>,
    #[texture(2, sample_type = "s_int")]
    columns: Handle<Image>,
    #[texture(3, sample_type = "s_int")]
    rows: Handle<Image>,
    #[texture(4, sample_type = "u_int")]
    lights: Handle<Image>,
    #[texture(5, sample_type = "u_int")]
    mesh_columns: Handle<Image>,
    #[texture(6, sample_type = "u_int")]
    mesh_rows: Handle<Image>,
    #[texture(7, sample_type = "u_int")]
    swatches: Handle<Image>,
    #[texture(8, sample_type = "u_int")]
    country: Handle<Image>,
    #[texture(9, sample_type = "u_int")]
    holdings: Handle<Image>,
    #[texture(10, sample_type = "u_int")]
    stains: Handle<Image>,
    /// Four rows: the country's columns and rows, and then those of the holdings.
    #[texture(11, sample_type = "u_int")]
    spreads: Handle<Image>,
}

impl Material2d for Material {
    fn fragment_shader() -> ShaderRef {
        "embedded://uprising/app/board/lit_cells.wgsl".into()
    }
}

#[derive(Resource, Default)]
pub struct LitTextures {
    material: Material,
    sheet_revision: u64,
    /// There is none while no country is shown.
    country_revision: Option<u64>,
    /// There is none in the flat theme.
    viewport: Option<Viewport>,
}

/// `values` as a texture that is `width` of them wide.
fn table<Value: Pod>(values: &[Value], width: usize, format: TextureFormat) -> Image {
    let height = values.len().div_ceil(width);
    let mut bytes = cast_slice(values).to_vec();
    bytes.resize(width * height * size_of::<Value>(), 0);
    texture(
        sim::Rect::new(0, 0, width as i64, height as i64),
        format,
        bytes,
    )
}

fn line<Value: Pod>(values: &[Value], format: TextureFormat) -> Image {
    table(values, values.len(), format)
}

fn put(images: &mut Assets<Image>, handle: &mut Handle<Image>, new: Image) {
    if *handle == Handle::default() {
        *handle = images.add(new);
    } else if let Some(mut image) = images.get_mut(&*handle) {
        *image = new;
    }
}

impl LitTextures {
    /// With none, each of its textures is one pixel.
    fn show_country(&mut self, underlay: Option<&Underlay>, images: &mut Assets<Image>) {
        use TextureFormat::{R32Uint, Rg16Uint};
        let material = &mut self.material;
        let revision = underlay.map(|underlay| underlay.revision);
        let is_new = std::mem::replace(&mut self.country_revision, revision) != revision;
        let Some(Underlay {
            picture,
            holdings,
            stains,
            ..
        }) = underlay
        else {
            if is_new || material.country == Handle::default() {
                for (handle, format) in [
                    (&mut material.country, R32Uint),
                    (&mut material.holdings, R32Uint),
                    (&mut material.stains, R32Uint),
                    (&mut material.spreads, Rg16Uint),
                ] {
                    put(images, handle, line(&[0u32], format));
                }
            }
            return;
        };
        if is_new {
            let country = table(picture.values, picture.width, R32Uint);
            put(images, &mut material.country, country);
        }
        let width = picture.columns.len().max(picture.rows.len());
        let spreads: Vec<_> = [
            &picture.columns,
            &picture.rows,
            &holdings.columns,
            &holdings.rows,
        ]
        .into_iter()
        .flat_map(|places| places.iter().copied().cycle().take(width))
        .collect();
        put(
            images,
            &mut material.spreads,
            table(&spreads, width, Rg16Uint),
        );
        put(images, &mut material.stains, line(stains, R32Uint));
        let holdings = table(&holdings.values, holdings.width, R32Uint);
        put(images, &mut material.holdings, holdings);
    }

    pub fn show(&mut self, lit: &LitCells, viewport: Viewport, images: &mut Assets<Image>) {
        use TextureFormat::{R32Uint, Rg16Uint, Rg32Sint, Rg32Uint};
        self.show_country(lit.underlay.as_ref(), images);
        let mut put = |handle: &mut Handle<Image>, new: Image| put(images, handle, new);
        let LitCells {
            mosaic,
            mesh,
            lights,
            ..
        } = lit;
        let material = &mut self.material;
        if self.sheet_revision != mosaic.sheet.revision() {
            self.sheet_revision = mosaic.sheet.revision();
            put(
                &mut material.sheet,
                table(mosaic.sheet.pixels(), SHEET_WIDTH, R32Uint),
            );
        }
        put(
            &mut material.stamps,
            table(&mosaic.stamps, mosaic.blocks_across, R32Uint),
        );
        let swatches = match mosaic.swatches.as_slice() {
            [] => line(&[0u32], R32Uint),
            swatches => table(swatches, mosaic.blocks_across, R32Uint),
        };
        put(&mut material.swatches, swatches);
        put(&mut material.columns, line(&mosaic.columns, Rg32Sint));
        put(&mut material.rows, line(&mosaic.rows, Rg32Sint));
        put(
            &mut material.lights,
            table(lights, mesh.nodes.width as usize, Rg32Uint),
        );
        put(
            &mut material.mesh_columns,
            line(&mesh.columns(viewport), Rg16Uint),
        );
        put(
            &mut material.mesh_rows,
            line(&mesh.rows(viewport), Rg16Uint),
        );
        self.viewport = Some(viewport);
    }

    pub fn hide(&mut self) {
        self.viewport = None;
    }
}

/// It needs the engine's renderer, so only the real window has it.
pub fn shader_plugin(app: &mut App) {
    embedded_asset!(app, "lit_cells.wgsl");
    app.add_plugins(Material2dPlugin::<Material>::default())
        .add_systems(Startup, spawn)
        .add_systems(
            Frame,
            follow
                .after(Stage::Present)
                .run_if(resource_changed::<LitTextures>),
        );
}

fn spawn(
    root: Single<Entity, With<BoardRoot>>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Assets<Material>>,
    mut commands: Commands,
) {
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::default())),
        MeshMaterial2d(materials.reserve_handle()),
        Visibility::Hidden,
        ChildOf(*root),
    ));
}

fn follow(
    textures: Res<LitTextures>,
    quad: Single<(&MeshMaterial2d<Material>, &mut Transform, &mut Visibility)>,
    mut materials: ResMut<Assets<Material>>,
) -> Result {
    let (material, mut transform, mut visibility) = quad.into_inner();
    let Some(viewport) = textures.viewport else {
        *visibility = Visibility::Hidden;
        return Ok(());
    };
    let size = size_of_area(viewport.rect());
    *visibility = Visibility::Inherited;
    *transform = Transform::from_xyz(size.x / 2.0, -size.y / 2.0, 0.0).with_scale(size.extend(1.0));
    // A texture that changes its size is made anew, and must be bound again.
    materials.insert(material.id(), textures.material.clone())?;
    Ok(())
}
